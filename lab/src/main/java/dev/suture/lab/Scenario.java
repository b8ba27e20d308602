package dev.suture.lab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.StandIn;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** One article's fault, with the article's example names. Register it with {@code @AutoService}. */
public interface Scenario {
  /** The name of the runbook that fixes it. */
  String name();

  /** One sentence for the demo, saying what is wrong. */
  String story();

  /** Started on the lab's main cluster before {@link #plant}. */
  default List<Class<? extends StandIn>> standIns() {
    return List.of();
  }

  /** What else is imitated that is no {@link StandIn}, as the demo should name it. */
  default List<String> otherStandIns() {
    return List.of();
  }

  /** Returns once the fault can be seen. */
  void plant(Lab lab);

  /** Adds what the run needs, such as targets, to the worker's config. Called after planting. */
  default void configure(Lab lab, ObjectNode config) {}

  default String target() {
    return Lab.TARGET;
  }

  default Map<String, String> parameters() {
    return Map.of();
  }

  /** Whether a person asks for the run. Otherwise the runbook's sample alert starts it. */
  default boolean isRequest() {
    return false;
  }

  /** A new instance of each scenario, by name. */
  static List<Scenario> all() {
    return ServiceLoader.load(Scenario.class, Scenario.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(Scenario::name))
        .toList();
  }
}
