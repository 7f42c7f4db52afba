// The operator and its CPU kernel: the part that the reporter compiled with g++.
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;

struct NoopOp : fw::OperatorWithKernel {
  using fw::OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext*) const override {}
};

struct NoopMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "Ignored.");
    AddOutput("Out", "Left unset.");
    AddComment("Does nothing.");
  }
};

struct NoopCPUKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext&) const override {}
};

REGISTER_OPERATOR(noop, NoopOp, NoopMaker);
REGISTER_OP_CPU_KERNEL(noop, NoopCPUKernel);
