set -eu
$CXX repro.cc -o repro -I"$PADDLE_HOME/cxx/include" \
  -L"$PADDLE_HOME/cxx/lib" -Wl,-rpath,"$PADDLE_HOME/cxx/lib" -lstandin
