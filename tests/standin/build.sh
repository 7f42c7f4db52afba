# Usage: CXX=aarch64-conda-linux-gnu-g++ bash build.sh FOLDER
# Lays the stand-in out in FOLDER as a Paddle-Lite release is: cxx/include and cxx/lib.
set -eu
here=$(dirname "$0")
mkdir -p "$1/cxx/include" "$1/cxx/lib"
cp "$here/standin.h" "$1/cxx/include/"
# -O0 keeps both frames, and the write through the null pointer.
$CXX -O0 -fPIC -shared "$here/standin.cc" -o "$1/cxx/lib/libstandin.so"
