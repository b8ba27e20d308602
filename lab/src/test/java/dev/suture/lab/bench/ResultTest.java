package dev.suture.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import dev.suture.report.Style;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultTest {
  @Test
  void theMedianIgnoresOrderAndOutliers() {
    assertThat(samples(90, 1, 2).median()).isEqualTo(2);
    assertThat(samples(90, 1, 4, 2).median()).isEqualTo(3);
    assertThat(samples(7).median()).isEqualTo(7);
  }

  @Test
  void aTargetIsJudgedBeforeRounding() {
    assertThat(Figure.of("ratio", 2.001, "times").atMost(2).cells())
        .containsExactly("ratio", "2 times", "", "at most 2: MISSED");
    assertThat(Figure.of("ratio", 4.9, "times").atLeast(5).cells()).endsWith("at least 5: MISSED");
    assertThat(Figure.ratio("ratio", samples(10), samples(2)).atLeast(5).cells())
        .endsWith("at least 5: met");
  }

  @Test
  void aMedianShowsItsSpreadInTextAndJson() {
    Figure figure = Figure.median("Suture", samples(0.5, 0.12345, 1001), "s").atMost(1);
    Result result = new Result(Measure.FIX, 0.25, 12, List.of(figure), null);

    assertThat(result.render(Style.PLAIN)).contains("0.5 s", "0.123 to 1001, n=3", "1: met");
    JsonNode json = Json.tree(result);
    assertThat(json.path("measure").asText()).isEqualTo("fix");
    assertThat(json.at("/figures/0/spread/least").asDouble()).isEqualTo(0.12345);
    assertThat(json.at("/figures/0/target/met").asBoolean()).isTrue();
  }

  @Test
  void aFailedMeasureShowsItsReasonAndNoTable() {
    Result result = new Result(Measure.STORM, 0, 1, List.of(), "200 clusters got 199 runs");

    assertThat(result.render(Style.PLAIN))
        .contains("FAILED: 200 clusters got 199 runs")
        .doesNotContain("FIGURE");
  }

  private static Samples samples(double... values) {
    Samples samples = new Samples();
    Arrays.stream(values).forEach(samples::add);
    return samples;
  }
}
