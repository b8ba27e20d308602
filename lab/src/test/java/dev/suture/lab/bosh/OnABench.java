package dev.suture.lab.bosh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.testing.SharedLab;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Verdict;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives each test a new foundation with one faulty cluster, and a bench aimed at it. */
@ExtendWith(SharedLab.class)
abstract class OnABench {
  static final String CLUSTER = "payments";

  Rig rig;
  Foundation foundation;
  ServiceInstance cluster;
  Bench bench;

  @BeforeEach
  void plantTheFault(Lab lab) {
    rig = new Rig(lab);
    foundation = rig.foundation;
    cluster = foundation.plant(CLUSTER);
    bench = new Bench(rig.settings());
  }

  @AfterEach
  void stop() {
    bench.close();
    rig.close();
  }

  void reconfigure(Consumer<ObjectNode> edit) {
    ObjectNode settings = rig.settings();
    edit.accept(settings);
    bench.close();
    bench = new Bench(settings);
  }

  void assertVerdict(Verdict verdict, String reason) {
    Diagnosis diagnosis = bench.plan(CLUSTER);
    assertThat(diagnosis.reason()).contains(reason).doesNotContain(Lab.SECRET_MARKER);
    assertThat(diagnosis.verdict()).as(diagnosis.reason()).isEqualTo(verdict);
  }

  static void assertTrouble(Runnable step, Trouble trouble, String message) {
    assertThatThrownBy(step::run)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            TargetException.class, e -> assertThat(e.trouble()).isEqualTo(trouble));
  }
}
