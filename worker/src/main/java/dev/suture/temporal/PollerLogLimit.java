package dev.suture.temporal;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import java.time.Duration;

/** While Temporal is down, each of ten pollers logs each try. This lets one line a minute out. */
public final class PollerLogLimit extends Filter<ILoggingEvent> {
  private static final String POLLERS = "io.temporal.internal.worker.BasePoller";
  private static final Duration QUIET = Duration.ofMinutes(1);

  private long quietUntil;

  @Override
  public synchronized FilterReply decide(ILoggingEvent event) {
    if (!event.getLoggerName().equals(POLLERS)) {
      return FilterReply.NEUTRAL;
    }
    if (event.getTimeStamp() < quietUntil) {
      return FilterReply.DENY;
    }
    quietUntil = event.getTimeStamp() + QUIET.toMillis();
    return FilterReply.NEUTRAL;
  }
}
