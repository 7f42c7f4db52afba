# $PADDLE_HOME is a Paddle-Lite armv8 release folder, and $CXX compiles for aarch64.
set -eu
python make_model.py
$CXX -std=c++11 -g -include cstdint repro.cc -o repro -I"$PADDLE_HOME/cxx/include" \
  -L"$PADDLE_HOME/cxx/lib" -Wl,-rpath,"$PADDLE_HOME/cxx/lib" -lpaddle_full_api_shared
