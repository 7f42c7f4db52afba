# Train for one pass, then run the test job, which segfaults on its way out.
# --control leaves train_list unset for the test job.
set -eu

# paddle_trainer is called directly, since the `paddle` launcher reports usage over the network.
if ! command -v paddle_trainer > /dev/null; then
  echo "paddle_trainer is missing" >&2
  exit 77
fi
control=0
if [ "${1:-}" = --control ]; then control=1; fi

echo unused > samples.list
paddle_trainer --config=config.py --use_gpu=false --num_passes=1 --save_dir=model
exec paddle_trainer --config=config.py --use_gpu=false --job=test \
  --init_model_path=model/pass-00000 --config_args=control=$control
