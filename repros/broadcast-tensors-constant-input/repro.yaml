title: The backward pass of broadcast_tensors crashes when an input needs no gradient
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [BroadcastTensorsGradKernel]}
  - {signal: SIGSEGV, frames: [SetOutputType, BroadcastTensorsGradOpVarTypeInference]}
  - {signal: SIGSEGV, frames: [SetType, BroadcastTensorsGradOpVarTypeInference]}
control: repro.py --control
