package dev.suture.runbooks.osimage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.runbooks.osimage.Rollout.Counts;
import dev.suture.runbooks.osimage.Rollout.Group;
import dev.suture.runbooks.osimage.Rollout.Machine;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RolloutTest {
  private static final String NEW = "v1.33.6+vmware.1";
  private static final String OLD = "v1.32.10+vmware.1";
  private static final Counts WHOLE = new Counts(2, 2, 2, 2);
  private static final Group SETTLED = group(NEW, true, false, WHOLE);
  private static final List<Machine> RUNNING =
      List.of(machine("a", NEW, "Running"), machine("b", NEW, "Running"));

  private static Group group(String version, boolean observed, boolean rolling, Counts counts) {
    return new Group(Pool.CONTROL_PLANE, version, observed, rolling, counts);
  }

  private static Machine machine(String name, String version, String phase) {
    return new Machine(name, name, Pool.CONTROL_PLANE, version, phase);
  }

  private static Rollout healthy(Group group, List<Machine> machines) {
    return new Rollout(NEW, false, true, true, "", List.of(group), machines);
  }

  @Test
  void isCompleteWhenEverythingAgrees() {
    assertThat(healthy(SETTLED, RUNNING).awaited(Set.of("gone"))).isEmpty();
  }

  @Test
  void anyOneThingThatDisagreesKeepsItOpen() {
    List<Group> groups = List.of(SETTLED);
    List<Rollout> open =
        List.of(
            new Rollout(NEW, true, true, true, "", groups, RUNNING),
            new Rollout(NEW, false, false, true, "", groups, RUNNING),
            new Rollout(NEW, false, true, false, "", groups, RUNNING),
            new Rollout(NEW, false, true, true, "LifecycleHookBlocking", groups, RUNNING),
            new Rollout(NEW, false, true, true, "", List.of(), List.of()),
            healthy(group(OLD, true, false, WHOLE), RUNNING),
            healthy(group(NEW, false, false, WHOLE), RUNNING),
            healthy(group(NEW, true, true, WHOLE), RUNNING),
            healthy(group(NEW, true, false, new Counts(2, 3, 3, 2)), RUNNING),
            healthy(group(NEW, true, false, new Counts(2, 2, 1, 2)), RUNNING),
            healthy(group(NEW, true, false, new Counts(2, 2, 2, 1)), RUNNING),
            healthy(SETTLED, List.of(machine("a", OLD, "Running"))),
            healthy(SETTLED, List.of(machine("a", NEW, "Provisioned"))));

    assertThat(open).allSatisfy(rollout -> assertThat(rollout.awaited(Set.of())).isPresent());
  }

  @Test
  void anOldMachineAtTheRightVersionIsNotDone() {
    Rollout rollout = healthy(SETTLED, RUNNING);
    assertThat(rollout.awaited(Set.of("b"))).contains("machine b has the old image");
    assertThat(rollout.progress(Set.of("b"))).isEqualTo("1 of 2 machines done");
  }
}
