package dev.suture.tkgi;

import dev.suture.bosh.Director;
import dev.suture.bosh.Task;
import dev.suture.runbooks.tkgi.FailedUpgrade;
import dev.suture.runbooks.tkgi.TkgiCluster;
import java.util.List;
import java.util.Optional;

/** The newest deploy since the upgrade that failed, and the errand that followed that deploy. */
record NewTasks(Optional<Task> deploy, Optional<Task> errand, Optional<Task> running) {
  static NewTasks read(TkgiCluster cluster, FailedUpgrade baseline, Director director) {
    List<Task> tasks =
        director.tasks().recent(cluster.deployment()).stream()
            .filter(task -> task.id() > baseline.errandTask())
            .toList();
    Optional<Task> deploy = tasks.stream().filter(Task::isDeploy).findFirst();
    long deployId = deploy.map(Task::id).orElse(Long.MAX_VALUE);
    return new NewTasks(
        deploy,
        tasks.stream().filter(task -> ApplyAddons.ranIn(task) && task.id() > deployId).findFirst(),
        tasks.stream().filter(Task::running).findFirst());
  }
}
