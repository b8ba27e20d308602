package dev.suture.audit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a chain one record at a time, so that its length costs no memory. */
public final class ChainCheck {
  private static final int MOST_PROBLEMS = 100;

  private final @Nullable Head earlier;
  private final boolean filtered;
  private final List<String> problems = new ArrayList<>();
  private Head last = Head.START;
  private long count;
  private boolean sawEarlier;

  public ChainCheck(@Nullable Head earlier, boolean filtered) {
    this.earlier = Head.START.equals(earlier) ? null : earlier;
    this.filtered = filtered;
  }

  public void add(AuditRecord record) {
    count++;
    if (!record.sealed().hash().equals(record.hash())) {
      problem("record " + record.seq() + " was edited: it does not match its hash");
    }
    if (earlier != null && record.seq() == earlier.seq()) {
      sawEarlier = true;
      if (!record.hash().equals(earlier.hash())) {
        problem(
            "record " + record.seq() + " is not the head that was given: the chain was rewritten");
      }
    }
    if (record.seq() <= last.seq()) {
      problem("record %d is out of order: it comes after %d".formatted(record.seq(), last.seq()));
      return;
    }
    checkLink(record);
    last = new Head(record.seq(), record.hash());
  }

  public void problem(String text) {
    if (problems.size() < MOST_PROBLEMS) {
      problems.add(text);
    }
  }

  public Verification finish() {
    if (earlier != null && !sawEarlier) {
      problem(
          earlier.seq() > last.seq()
              ? "the tail was cut: the chain ends at record %d, and the given head is record %d"
                  .formatted(last.seq(), earlier.seq())
              : "record " + earlier.seq() + ", the given head, is missing");
    }
    return new Verification(problems.isEmpty(), count, last, List.copyOf(problems));
  }

  private void checkLink(AuditRecord record) {
    long expected = last.seq() + 1;
    if (record.seq() == expected) {
      if (!record.previous().equals(last.hash())) {
        problem(
            "record %d does not follow from record %d: one of them was replaced"
                .formatted(record.seq(), last.seq()));
      }
    } else if (!filtered) {
      problem(
          record.seq() == expected + 1
              ? "record " + expected + " is missing"
              : "records %d to %d are missing".formatted(expected, record.seq() - 1));
    }
  }
}
