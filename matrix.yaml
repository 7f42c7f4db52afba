# The lanes: which releases exist, where they come from, and what surrounds them.
# docs/lanes.md describes every key.
format: 1
lanes:
  cpu:
    description: Linux x86-64 on the CPU
    sources:
      - distribution: paddlepaddle
        releases: [1.8.5, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
        prereleases: [3.0.0b2, 3.0.0rc0, 3.0.0rc1]
      # The maintainers deleted the other CPU wheels. The GPU wheels hold the same CPU code.
      - distribution: paddlepaddle-gpu
        releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 2.0.0, 2.0.1, 2.0.2,
                   2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2, 2.3.1, 2.3.2,
                   2.5.2, 2.6.0, 2.6.1]
        prereleases: [2.0.0a0, 2.0.0b0, 2.0.0rc0, 2.0.0rc1, 2.2.0rc0]
        # Else 1.x picks CUDA in dygraph.guard(), and exits with "no GPU detected".
        after_import: &act_as_a_cpu_wheel |
          core = sys.modules.get("paddle.base.core") or sys.modules.get("paddle.fluid.core")
          core and setattr(core, "is_compiled_with_cuda", lambda: False)
      - distribution: paddlepaddle-gpu
        releases: [2.4.0, 2.4.1, 2.4.2]
        prereleases: [2.4.0rc0]
        # 2.4 links libcudart.so.10.2. This build is a .tar.bz2, of which that part can be fetched.
        packages: [cudatoolkit ==10.2.89 h713d32c_10]
        after_import: *act_as_a_cpu_wheel
      - distribution: paddlepaddle-gpu
        releases: [2.5.0]
        prereleases: [2.5.0rc0, 2.5.0rc1]
        packages: [cudatoolkit=11.8, openssl=1.1.1]  # libcudart.so.11.0 and libssl.so.1.1
        after_import: *act_as_a_cpu_wheel
      - distribution: paddlepaddle-gpu
        releases: [2.5.1]
        packages: [openssl=1.1.1]
        after_import: *act_as_a_cpu_wheel
      - distribution: paddlepaddle-gpu
        releases: [2.3.0]
        overrides: [protobuf==3.20.1]  # protobuf 4 came out 17 days later, and breaks the import
        after_import: *act_as_a_cpu_wheel
      - distribution: paddlepaddle-gpu
        prereleases: [2.3.0rc0]
        overrides: [paddle-bfloat==0.1.3]  # it asks for 0.1.2, which has no wheel
        after_import: *act_as_a_cpu_wheel
    sets:
      quick: [1.8.5, 2.6.2, 3.0.0, newest]
    probe: |
      import numpy as np
      import paddle
      if hasattr(paddle, "to_tensor"):
          square = paddle.matmul(*[paddle.to_tensor(np.full([2, 2], 3, "float32"))] * 2).numpy()
      else:
          import paddle.fluid as fluid
          threes = fluid.layers.fill_constant([2, 2], "float32", 3)
          product = fluid.layers.matmul(threes, threes)
          square = fluid.Executor(fluid.CPUPlace()).run(fetch_list=[product])[0]
      assert (square == 18).all(), square
    cpu_flags: [avx]
    env:
      # Old OpenBLAS builds in numpy misjudge new processors, and then compute wrong results.
      OPENBLAS_CORETYPE: Sandybridge
    leave_out: ["*/core_noavx.so", "lib/libcu[bfips]*", "lib/libcurand*", "lib/libnpp*", "lib/libnv*"]
    requires: [setuptools]  # imported, but not declared
    assumed: [pip]  # added packages, such as paddlenlp, import it and don't declare it
    omit: [pathlib]  # a backport that hides the standard module
    # These had only sdists at first, and an sdist's code never runs here.
    first_wheels:
      netifaces: 2021-06-01
      nltk: 2021-09-21
      prettytable: 2020-10-07
      pyyaml: 2021-01-21
      rarfile: 2020-08-01
      regex: 2020-11-14

  lite:
    description: Paddle-Lite's Python wheels on Linux x86-64
    module: paddlelite
    sources:
      - distribution: paddlelite
        releases: [2.6.0, 2.6.1, 2.6.3, 2.7, 2.7.1, 2.8rc0, 2.8, 2.9, 2.9.1, 2.10rc0, 2.10,
                   2.11rc0, 2.11, 2.12rc0, 2.12, 2.13rc0, 2.14rc0]
    sets:
      quick: [2.6.3, 2.9.1, 2.12, newest]
    python: [3.7]
    probe: |
      from paddlelite import lite
      config = lite.CxxConfig()
      config.set_model_dir("model")
      assert config.model_dir() == "model"
    cpu_flags: [avx]
    requires: [numpy]

  cuda10:
    extends: cpu
    description: GPU wheels for CUDA 10, whole, with cuDNN 7
    gpu: true
    closed: true  # later wheels need CUDA 11
    sources:
      - distribution: paddlepaddle-gpu
        releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
        packages: [cudatoolkit=10.0, cudnn=7]
        gpu_from: 3.0
        gpu_up_to: 7.5
      - distribution: paddlepaddle-gpu
        releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2,
                   2.3.1, 2.3.2, 2.4.0, 2.4.1, 2.4.2]
        packages: [cudatoolkit=10.2, cudnn=7]
        gpu_from: 3.5
        gpu_up_to: 7.5
      - distribution: paddlepaddle-gpu
        releases: [2.3.0]
        overrides: [protobuf==3.20.1]
        packages: [cudatoolkit=10.2, cudnn=7]
        gpu_from: 3.5
        gpu_up_to: 7.5
    sets:
      quick: [1.8.0]
    leave_out: []
    # With no usable card, Paddle falls back to the CPU and says little. This needs cuDNN, cuBLAS
    # and one of the wheel's own kernels.
    gpu_probe: |
      import paddle
      if hasattr(paddle, "to_tensor"):
          paddle.set_device("gpu")
          ones = paddle.ones([1, 1, 2, 2])
          result = paddle.nn.functional.conv2d(paddle.matmul(ones, ones) + ones, ones)
          assert result.place.is_gpu_place(), result.place
          total = result.numpy()
      else:
          import paddle.fluid as fluid
          ones = fluid.layers.ones([1, 1, 2, 2], "float32")
          threes = fluid.layers.matmul(ones, ones) + ones
          result = fluid.layers.conv2d(threes, 1, 2, param_attr=fluid.initializer.Constant(1.0))
          executor = fluid.Executor(fluid.CUDAPlace(0))
          executor.run(fluid.default_startup_program())
          total = executor.run(fetch_list=[result])[0]
      assert total.item() == 12, total

  cuda:
    extends: cuda10
    description: The newest GPU wheels on PyPI, with CUDA 11.8 and cuDNN 8
    closed: false
    sources:
      - distribution: paddlepaddle-gpu
        releases: [2.6.0, 2.6.1, 2.6.2]
        packages: [cudatoolkit=11.8, cudnn=8]
        gpu_from: 6.1
        gpu_up_to: 8.9
    sets: {}

  # These wheels bring CUDA and cuDNN with them, as nvidia-* wheels.
  cu118:
    extends: cuda
    description: Paddle 3 for CUDA 11.8, from the vendor's index
    sources:
      - distribution: paddlepaddle-gpu
        index: https://www.paddlepaddle.org.cn/packages/stable/cu118/
        releases: [3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
        vendor: true

  cu126:
    extends: cuda
    description: Paddle 3 for CUDA 12.6, from the vendor's index
    sources:
      - distribution: paddlepaddle-gpu
        index: https://www.paddlepaddle.org.cn/packages/stable/cu126/
        releases: [3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
        vendor: true

  cu129:
    extends: cuda
    description: Paddle 3 for CUDA 12.9, from the vendor's index
    sources:
      - distribution: paddlepaddle-gpu
        index: https://www.paddlepaddle.org.cn/packages/stable/cu129/
        releases: [3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
        vendor: true

  cu130:
    extends: cuda
    description: Paddle 3 for CUDA 13.0, from the vendor's index
    sources:
      - distribution: paddlepaddle-gpu
        index: https://www.paddlepaddle.org.cn/packages/stable/cu130/
        releases: [3.3.0, 3.3.1]
        gpu_from: 7.5  # CUDA 13 has dropped the older cards
        vendor: true

  aarch64:
    extends: cpu
    description: Linux aarch64, native on Arm and under QEMU elsewhere
    platforms: [linux-aarch64]
    sources:
      - distribution: paddlepaddle
        releases: [2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2]
    sets: {}
    cpu_flags: []
    env: {}

  aarch64-lite:
    description: Paddle-Lite's C++ library for armv8, from the vendor or your own build
    platforms: [linux-aarch64]
    sources:
      - archive: https://github.com/PaddlePaddle/Paddle-Lite/releases/download/v{release}/inference_lite_lib.armlinux.armv8.gcc.with_extra.with_cv.tar.gz
        releases: [2.10, 2.11, 2.12]
        vendor: true
    packages: [gxx_linux-aarch64=14, sysroot_linux-aarch64=2.28]
    env:
      CXX: aarch64-conda-linux-gnu-g++
    probe: |
      import ctypes, glob, os, subprocess
      libraries = glob.glob(os.environ["PADDLE_HOME"] + "/cxx/lib/*.so")
      assert libraries, "there is no shared library in cxx/lib"
      with open("empty.cc", "w") as source:
          source.write("int main() {}")
      link = [os.environ["CXX"], "empty.cc", "-Wl,--no-as-needed,--allow-shlib-undefined"]
      subprocess.check_call(link + libraries[:1])
      subprocess.check_call(os.environ["EMULATOR"].split() + ["./a.out"])

  macos:
    extends: aarch64
    description: macOS on the CPU, outside any container
    platforms: [macos-arm64, macos-x86_64]
    runtime: host
    sources:
      - wheel: https://paddle-wheel.bj.bcebos.com/1.5.1-cpu-mac/paddlepaddle-1.5.1-cp37-cp37m-macosx_10_6_intel.whl
        releases: [1.5.1]
        platforms: [macos-x86_64]
        vendor: true
      - distribution: paddlepaddle
        releases: [1.8.5]
        platforms: [macos-x86_64]
      - distribution: paddlepaddle
        releases: [2.6.2, 3.0.0]
      - distribution: paddlepaddle
        releases: [3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
        platforms: [macos-arm64]
    sets:
      quick: [1.5.1, 3.0.0, newest]

  legacy:
    extends: cpu
    description: Releases before 1.7, from the vendor or your own build
    sources:
      - image: paddledev/paddle:cpu-latest
        releases: [0.9.0]
        vendor: true
      - image: paddlepaddle/paddle:0.10.0
        releases: [0.10.0]
        vendor: true
      - wheel: https://paddle-wheel.bj.bcebos.com/1.5.1-cpu-mkl/paddlepaddle-1.5.1-cp37-cp37m-linux_x86_64.whl
        releases: [1.5.1]
        python: [3.7]
        vendor: true
    sets:
      quick: [all]
    python: [2.7]
    packages: [numpy, protobuf]
    probe: import paddle
    env:
      OPENBLAS_CORETYPE: Sandybridge
      PADDLE_NO_STAT: 1  # else the launcher of 0.9 reports usage over the network
