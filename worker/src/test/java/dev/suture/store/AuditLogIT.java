package dev.suture.store;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.suture.audit.AuditRecord;
import dev.suture.audit.ExportFormat;
import dev.suture.audit.Head;
import dev.suture.audit.Verification;
import dev.suture.json.Json;
import dev.suture.ledger.Entry;
import dev.suture.run.Event;
import dev.suture.run.Outcome;
import dev.suture.run.Request;
import dev.suture.run.State;
import dev.suture.run.Trigger;
import dev.suture.text.BadInputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuditLogIT extends OnBothDatabases {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Test
  void twoWorkersThatRetryEachEntryMakeOneChainWithNoDuplicate() throws Exception {
    Store other = anotherWorker();
    List<Long> heard = new CopyOnWriteArrayList<>();
    store.addListener((record, run) -> heard.add(record.seq()));
    other.addListener((record, run) -> heard.add(record.seq()));
    List<Callable<Boolean>> writes = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Entry entry = RunScript.on("c" + i).gate(1).finish(Outcome.EXPIRED).entry();
      writes.add(() -> store.journal().record(entry));
      writes.add(() -> other.journal().record(entry));
    }

    assertThat(atOnce(writes)).containsOnly(true);

    assertThat(store.audit().verify(null))
        .isEqualTo(new Verification(true, 18, other.audit().head(), List.of()));
    store.close();
    other.close();
    assertThat(heard).hasSize(18).doesNotHaveDuplicates();
  }

  @Test
  void aListenerThatFailsOrHangsHoldsUpNeitherRunsNorOtherListeners() {
    CountDownLatch hung = new CountDownLatch(1);
    List<String> heard = new CopyOnWriteArrayList<>();
    store.addListener((record, run) -> Uninterruptibles.awaitUninterruptibly(hung));
    store.addListener(
        (record, run) -> {
          heard.add(record.type() + " " + store.runs().find(run.id()).isPresent());
          throw new IllegalStateException("a listener's own fault");
        });

    RunScript.on("a").storeIn(store).finish(Outcome.NOT_AFFECTED).storeIn(store);

    await().atMost(PATIENCE).until(() -> heard.equals(List.of("started true", "finished true")));
    hung.countDown();
  }

  @Test
  void verifyNamesEditedRemovedAndReorderedRecords() throws SQLException {
    for (int i = 1; i <= 10; i++) {
      store.audit().refused(null, "ana", "attempt " + i);
    }
    execute("UPDATE audit SET person = 'bob' WHERE seq = 1");
    execute("UPDATE audit SET data = '{broken' WHERE seq = 2");
    execute("DELETE FROM audit WHERE seq IN (4, 10)");
    execute("UPDATE audit SET seq = seq + 100 WHERE seq IN (7, 8)");
    execute("UPDATE audit SET seq = 115 - seq WHERE seq > 100");

    Verification found = store.audit().verify(null);

    assertThat(found.intact()).isFalse();
    assertThat(String.join("\n", found.problems()))
        .contains("record 1 was edited", "record 2 was edited", "record 4 is missing")
        .contains("record 7 does not follow from record 6")
        .contains("record 10, the newest that was written, is missing");
  }

  @Test
  void aTailCutTogetherWithTheHeadRowShowsOnlyAgainstAnEarlierHead() throws SQLException {
    RunScript.on("a").gate(1).finish(Outcome.REJECTED).storeIn(store);
    Head noted = store.audit().head();
    execute("DELETE FROM audit WHERE seq = 3");
    execute("UPDATE audit_head SET seq = 2, hash = (SELECT hash FROM audit WHERE seq = 2)");

    assertThat(store.audit().verify(null).intact()).isTrue();
    assertThat(store.audit().verify(noted).problems())
        .singleElement()
        .asString()
        .contains("tail was cut");

    store.freezes().freeze("eve", "");
    assertThat(store.audit().verify(noted).problems())
        .singleElement()
        .asString()
        .contains("rewritten");
  }

  @Test
  void textThatADatabaseWouldRefuseOrAlterIsStoredAndStillVerifies() throws IOException {
    String odd = "nul\0 half\uD83D whole\uD83D\uDE00 ' \" \r\n :name ? <x>";
    String huge = Stream.generate(() -> UUID.randomUUID().toString()).limit(500).collect(joining());
    Request request = Request.of(odd + huge, Map.of(odd, odd), Trigger.user(odd + huge));
    Map<String, Object> data = Map.of(odd, odd, "long", 5L, "small", 1e-7, "float", 0.1f);
    RunScript run =
        RunScript.of(odd, request, Instant.parse("2026-01-01T00:00:00.123456789Z"))
            .note(Event.Type.SIGNAL_IGNORED, "", odd, data)
            .storeIn(store);

    assertThat(store.audit().of(run.id()).get(1).text()).contains("whole\uD83D\uDE00 ' \" \r\n");
    assertThat(store.audit().verify(null).problems()).isEmpty();
    for (ExportFormat format : ExportFormat.values()) {
      Path file = folder.resolve("export");
      try (Writer out = Files.newBufferedWriter(file)) {
        format.write(store.audit().all(RunFilter.ALL), out);
      }
      assertThat(Verification.ofExport(file, store.audit().head(), false).problems()).isEmpty();
    }
  }

  @Test
  void recordsAreFilteredByTheirRunAndPaged() {
    RunScript fixed =
        RunScript.on("a")
            .after(Duration.ofHours(1))
            .approvedBy("bob")
            .finish(Outcome.FIXED)
            .storeIn(store);
    RunScript.on("b").storeIn(store);
    store.freezes().freeze("bob", "");
    Instant later = TestClock.START.plusSeconds(1);

    assertThat(numbers(new RunFilter(null, null, null, null, null, null, "bob", null)))
        .containsExactly(1L, 2L, 3L, 5L);
    assertThat(numbers(new RunFilter(later, null, "prod", "mend", null, Outcome.FIXED, null, null)))
        .containsExactly(2L, 3L);
    assertThat(numbers(RunFilter.ALL.withState(State.DIAGNOSING))).containsExactly(4L);
    assertThat(numbers(RunFilter.ALL.withVisibleTargets(Set.of("prod"))))
        .containsExactly(1L, 2L, 3L, 4L);
    Page<AuditRecord> first = store.audit().page(RunFilter.ALL, null, 3);
    Page<AuditRecord> second = store.audit().page(RunFilter.ALL, first.next(), 3);
    assertThat(first.items()).isEqualTo(store.audit().of(fixed.id()));
    assertThat(second.items()).extracting(AuditRecord::seq).containsExactly(4L, 5L);
    assertThat(second.next()).isNull();
  }

  @Test
  void tokensAndTheFreezeAreAuditedOnceAndNoHashIsDisclosed() {
    Instant expiry = TestClock.START.plusSeconds(60);
    Token token = new Token("t1", "ana", "hash-of-secret", TestClock.START, expiry, null);
    store.tokens().create(token, "root");
    assertThat(store.tokens().byHash("hash-of-secret")).contains(token);
    assertThat(token.validAt(TestClock.START)).isTrue();
    assertThat(token.validAt(expiry)).isFalse();

    assertThat(store.tokens().revoke("t1", "root").validAt(TestClock.START)).isFalse();
    assertThat(store.tokens().list()).containsExactly(store.tokens().revoke("t1", "root"));
    assertThatThrownBy(() -> store.tokens().revoke("t2", "root"))
        .isInstanceOf(BadInputException.class);
    assertThat(store.freezes().current()).isEmpty();
    Freeze freeze = store.freezes().freeze("bob", "audit week");
    assertThat(store.freezes().current()).contains(freeze);
    assertThat(store.freezes().unfreeze("bob")).isTrue();
    assertThat(store.freezes().unfreeze("bob")).isFalse();

    Iterable<AuditRecord> records = store.audit().all(RunFilter.ALL);
    assertThat(records)
        .extracting(AuditRecord::type)
        .containsExactly("token-created", "token-revoked", "frozen", "unfrozen");
    assertThat(records).noneMatch(record -> Json.write(record).contains("hash-of-secret"));
    assertThat(store.audit().verify(null).problems()).isEmpty();
  }

  private List<Long> numbers(RunFilter filter) {
    return store.audit().page(filter, null, 100).items().stream().map(AuditRecord::seq).toList();
  }
}
