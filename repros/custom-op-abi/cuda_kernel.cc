// The CUDA kernel's registration: the part that the reporter compiled with nvcc.
#include "paddle/fluid/framework/op_registry.h"

struct NoopCUDAKernel : paddle::framework::OpKernel<float> {
  void Compute(const paddle::framework::ExecutionContext&) const override {}
};

REGISTER_OP_CUDA_KERNEL(noop, NoopCUDAKernel);
