package dev.suture.lab.governance;

import dev.suture.lab.Lab;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives each subclass a worker whose target lets one run apply at a time. */
@ExtendWith(SharedLab.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithOneSlot {
  TestWorker worker;

  @BeforeAll
  void startWorker(Lab lab) {
    worker =
        TestWorker.on(lab)
            .configure(config -> config.withObject("/policy/restraint").put("maxApplying", 1))
            .start();
  }

  @AfterAll
  void stopWorker() {
    worker.close();
  }
}
