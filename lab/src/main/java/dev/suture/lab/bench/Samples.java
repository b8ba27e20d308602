package dev.suture.lab.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Repeated readings of one quantity. */
final class Samples {
  private final List<Double> values = new ArrayList<>();

  /** How long the work took, in seconds. */
  static double time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  void add(double value) {
    values.add(value);
    Collections.sort(values);
  }

  double median() {
    int count = values.size();
    return (values.get((count - 1) / 2) + values.get(count / 2)) / 2;
  }

  double least() {
    return values.get(0);
  }

  double most() {
    return values.get(values.size() - 1);
  }

  int count() {
    return values.size();
  }
}
