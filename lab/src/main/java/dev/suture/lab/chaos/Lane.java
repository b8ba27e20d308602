package dev.suture.lab.chaos;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.proxy.FaultProxy;
import java.util.List;

/** A target of its own in the worker's config, on which one runbook's cases run in turn. */
interface Lane extends AutoCloseable {
  Book book();

  String target();

  void addTo(ObjectNode config);

  /** Replaces the last subject, and starts a new journal. */
  Subject plant(boolean rollsBack);

  /** The writes that the target accepted since {@link #plant}, by its own record. */
  List<String> journal();

  List<FaultProxy> proxies();

  default FaultProxy proxyFor(Write write) {
    return proxies().get(0);
  }

  /** The credentials that the worker holds for this target. */
  List<String> secrets();

  @Override
  void close();
}
