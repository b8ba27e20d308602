# Temporal's dynamic configuration.
# A run's next step goes straight to the worker that asked for it, which saves a round trip.
system.enableActivityEagerExecution:
  - value: true
