package dev.suture.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.suture.json.Json;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectViewTest {
  private static final String OBJECT =
      """
      {"spec": {"replicas": 3, "gone": null}, "status": {}, "items": [{"a": 1}, {"a": 1}, {"a": 2}]}
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "type(it) == map && type(it.spec) == type({})",
        "it.spec == {'replicas': 3} && {'replicas': 3.0} == it.spec && it.spec != it.status",
        "size(it.spec) == 1 && 'replicas' in it.spec && !('gone' in it.spec)",
        "has(it.spec.replicas) && !has(it.spec.gone) && it['spec']['replicas'] == 3",
        "it.?spec.?gone.orValue(7) == 7 && it.?spec.value().replicas == 3",
        "it.spec.all(key, key == 'replicas') && it.spec.all(key, value, value == 3)",
        "!optional.ofNonZeroValue(it.status).hasValue() && optional.ofNonZeroValue(it).hasValue()",
        "size(it.items.distinct()) == 2 && {'a': 2} in it.items",
        "sets.contains(it.items, [{'a': 1}]) && [it.spec][0].replicas == 3"
      })
  void itIsAMapLikeAnyOther(String expression) {
    assertThat(evaluate(expression, Json.read(OBJECT, JsonNode.class))).isEqualTo(true);
  }

  @Test
  void anExpressionReadsOnlyTheFieldsThatItNames() {
    AtomicInteger reads = new AtomicInteger();
    JsonNode object = Json.read(OBJECT, JsonNode.class);
    object
        .withObject("/spec")
        .set(
            "watched",
            new TextNode("text") {
              @Override
              public String textValue() {
                reads.incrementAndGet();
                return super.textValue();
              }
            });

    assertThat(evaluate("[it].exists(one, one.?spec.?replicas.orValue(0) == 3)", object))
        .isEqualTo(true);
    assertThat(reads).hasValue(0);

    assertThat(evaluate("it.spec.watched", object)).isEqualTo("text");
    assertThat(reads).hasPositiveValue();
  }

  private static Object evaluate(String expression, JsonNode object) {
    return new Scope(Instant.EPOCH)
        .with("it", Values.of(object))
        .value(new Expression(expression, 0));
  }
}
