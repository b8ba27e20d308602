package dev.suture.metrics;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Keeps the Temporal SDK's series few: it labels them with whatever workflow type was typed. */
final class TemporalMeterFilter implements MeterFilter {
  private static final String WORKFLOW_TYPE = "workflow_type";
  private static final String SIGNAL_NAME = "signal_name";
  private static final String QUERY_TYPE = "query_type";

  /** In place of the SDK's seventy buckets for each timer, which also end at 30 seconds. */
  private static final double[] BUCKET_NANOS =
      LongStream.of(10, 50, 250, 1000, 5000, 30_000, 300_000, 3_600_000)
          .mapToDouble(TimeUnit.MILLISECONDS::toNanos)
          .toArray();

  private final MeterFilter dropTypedText =
      MeterFilter.ignoreTags(WORKFLOW_TYPE, SIGNAL_NAME, QUERY_TYPE);

  @Override
  public Meter.Id map(Meter.Id id) {
    return fromTemporal(id) ? dropTypedText.map(id) : id;
  }

  @Override
  public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
    if (!fromTemporal(id) || id.getType() != Meter.Type.TIMER) {
      return config;
    }
    return DistributionStatisticConfig.builder()
        .percentilesHistogram(false)
        .serviceLevelObjectives(BUCKET_NANOS)
        .build()
        .merge(config);
  }

  private static boolean fromTemporal(Meter.Id id) {
    return id.getName().startsWith("temporal_");
  }
}
