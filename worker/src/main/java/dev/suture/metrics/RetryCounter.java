package dev.suture.metrics;

import dev.suture.step.Steps;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.activity.ActivityInfo;
import io.temporal.common.interceptors.ActivityInboundCallsInterceptor;
import io.temporal.common.interceptors.ActivityInboundCallsInterceptorBase;
import io.temporal.common.interceptors.WorkerInterceptorBase;

/** Counts each attempt at an activity after its first. */
final class RetryCounter extends WorkerInterceptorBase {
  /** It waits by being retried, which is no sign of trouble. */
  private static final String WAITING = "AwaitAdmission";

  private final MeterRegistry registry;

  RetryCounter(MeterRegistry registry) {
    this.registry = registry;
    retries(Steps.INSPECT);
  }

  @Override
  public ActivityInboundCallsInterceptor interceptActivity(ActivityInboundCallsInterceptor next) {
    return new ActivityInboundCallsInterceptorBase(next) {
      @Override
      public void init(ActivityExecutionContext context) {
        count(context.getInfo());
        super.init(context);
      }
    };
  }

  private void count(ActivityInfo activity) {
    if (!activity.getActivityType().equals(WAITING)) {
      retries(activity.getActivityType()).increment(activity.getAttempt() > 1 ? 1 : 0);
    }
  }

  private Counter retries(String step) {
    return Counter.builder("suture.retries")
        .description("Attempts at a step after its first")
        .tag("step", step)
        .register(registry);
  }
}
