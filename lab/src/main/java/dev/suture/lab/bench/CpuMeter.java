package dev.suture.lab.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where the processor's time goes: to the worker, to each server, or to the stand-ins. */
final class CpuMeter {
  private final Map<String, ProcessHandle> processes = new LinkedHashMap<>();
  private final Map<String, Double> used = new LinkedHashMap<>();

  CpuMeter(Worker worker) {
    processes.put("the worker", worker.process().handle());
    for (ProcessHandle child : ProcessHandle.current().children().toList()) {
      String command = child.info().command().orElse("");
      for (String server : List.of("temporal", "kube-apiserver", "etcd")) {
        if (command.endsWith("/" + server)) {
          processes.put(server, child);
        }
      }
    }
    processes.put("the stand-ins and the bench", ProcessHandle.current());
  }

  static double seconds(ProcessHandle process) {
    return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }

  /** Adds what each process uses while the work runs. */
  void during(Runnable work) {
    processes.forEach((name, process) -> used.merge(name, -seconds(process), Double::sum));
    work.run();
    processes.forEach((name, process) -> used.merge(name, seconds(process), Double::sum));
  }

  List<Figure> perFix(int fixes) {
    return used.entrySet().stream()
        .map(use -> Figure.of("CPU for each fix, " + use.getKey(), use.getValue() / fixes, "s"))
        .toList();
  }
}
