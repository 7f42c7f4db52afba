# Builds one operator twice: mixed_abi.so, as the reporter did, and one_abi.so, the control.
set -eu

paths=$(python paths.py)
read -r include lib <<< "$paths"

cxx=x86_64-conda_cos6-linux-gnu-g++
compile() {
  $cxx -c -fPIC -std=c++11 -O0 -w -DPADDLE_WITH_MKLDNN -I"$include" -I"$include/third_party" "$@"
}
compile op.cc -o op.o -D_GLIBCXX_USE_CXX11_ABI=0
compile cuda_kernel.cc -o old_abi.o -D_GLIBCXX_USE_CXX11_ABI=0
# The trigger. With the name mangling of g++ 5 (ABI version 9), the two objects share one guard
# variable for two different static maps of kernels, so that one map is never constructed.
compile cuda_kernel.cc -o new_abi.o -D_GLIBCXX_USE_CXX11_ABI=1 -fabi-version=9

$cxx -shared op.o new_abi.o -o mixed_abi.so -L"$lib" -Wl,-rpath,"$lib" -lpaddle_framework
$cxx -shared op.o old_abi.o -o one_abi.so -L"$lib" -Wl,-rpath,"$lib" -lpaddle_framework
rm op.o old_abi.o new_abi.o
