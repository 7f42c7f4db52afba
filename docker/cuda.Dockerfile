# The pinned userland of the CUDA lanes. NVIDIA deleted its CUDA 10.0 images, so the toolkit and
# cuDNN are conda-forge's. Run it with `--gpus all` to get the host's driver and cards.
FROM scratch
COPY root/ /
ENV PATH=/usr/bin HOME=/tmp NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility
WORKDIR /work
# The command must not be PID 1, which ignores its own SIGFPE and reports abort() as 139.
ENTRYPOINT ["/usr/bin/bash", "-c", "\"$@\"; exit $?", "repro"]
CMD ["bash"]
