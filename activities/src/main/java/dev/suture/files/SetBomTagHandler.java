package dev.suture.files;

import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.WriteContext;
import dev.suture.plan.Assurance;
import dev.suture.plan.Receipt;
import dev.suture.runbooks.capvbom.SetBomTag;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Edits the tag, and edits it back. The undo never restores the backup, so others' edits stay. */
final class SetBomTagHandler implements ChangeHandler<SetBomTag> {
  @Override
  public Class<SetBomTag> type() {
    return SetBomTag.class;
  }

  @Override
  public Assurance preflight(SetBomTag spec, Target target) {
    Path file = HostTarget.of(target).get(spec.file());
    Optional<String> obstacle = obstacle(file);
    if (obstacle.isPresent()) {
      throw TargetException.refused(
          "The worker's user may not %s. Run the worker as the file's owner."
              .formatted(obstacle.get()));
    }
    // Refuses a tag that is written in a way that cannot be edited.
    BomFile.read(file).withTag(spec.after());
    return Assurance.PERMISSION_ONLY;
  }

  static Optional<String> obstacle(Path file) {
    try {
      return Drafts.obstacle(file);
    } catch (IOException e) {
      throw FileErrors.explain("read", file, e);
    }
  }

  @Override
  public Receipt apply(SetBomTag spec, WriteContext context) {
    Path file = HostTarget.of(context.target()).get(spec.file());
    MarkedEdit edit = new MarkedEdit(file, context.mark());
    BomFile bom = BomFile.read(file);
    Receipt written = Receipt.written("The original is kept as " + edit.backup() + ".");
    if (bom.tag().equals(spec.after()) && edit.landed()) {
      return written;
    }
    if (edit.landed()) {
      throw changedBySomebody(file, bom);
    }
    if (bom.tag().equals(spec.before())) {
      replace(edit, bom, spec.after(), context);
      return written;
    }
    write(context, file, edit::forget);
    if (bom.tag().equals(spec.after())) {
      return Receipt.found("Somebody else had set this tag already.");
    }
    throw changedBySomebody(file, bom);
  }

  private static void replace(MarkedEdit edit, BomFile bom, String tag, WriteContext context) {
    byte[] edited = bom.withTag(tag);
    try {
      write(context, edit.file(), () -> edit.prepare(bom.bytes(), edited));
      write(context, edit.file(), () -> edit.publish(bom.bytes()));
    } catch (TargetException e) {
      // The file is untouched, so an undo may never come to clear up.
      write(context, edit.file(), edit::forget);
      throw e;
    }
  }

  @Override
  public Receipt undo(SetBomTag spec, WriteContext context) {
    HostTarget host = HostTarget.of(context.target());
    if (host.find(spec.file()).isEmpty()) {
      return Receipt.found(spec.file() + " is gone.");
    }
    Path file = host.get(spec.file());
    MarkedEdit edit = new MarkedEdit(file, context.mark());
    try {
      boolean withdrawn = context.write(() -> withdraw(edit));
      boolean ours = !withdrawn && edit.latest();
      BomFile bom = BomFile.read(file);
      if (!ours || !bom.tag().equals(spec.after())) {
        write(context, file, edit::forget);
        return Receipt.found("The tag is " + bom.tag() + ", which this run did not set.");
      }
      byte[] restored = bom.withTag(spec.before());
      write(context, file, () -> edit.restore(bom.bytes(), restored));
      write(context, file, edit::forget);
      return Receipt.written("The tag is " + spec.before() + " again, and the backup is removed.");
    } catch (IOException e) {
      throw FileErrors.explain("write", file, e);
    }
  }

  private static boolean withdraw(MarkedEdit edit) {
    try {
      return edit.withdraw();
    } catch (IOException e) {
      throw FileErrors.explain("write", edit.file(), e);
    }
  }

  @Override
  public boolean inPlace(SetBomTag spec, Target target, String mark) {
    Optional<Path> file = HostTarget.of(target).find(spec.file());
    try {
      return file.isPresent()
          && new MarkedEdit(file.get(), mark).latest()
          && BomFile.read(file.get()).tag().equals(spec.after());
    } catch (IOException e) {
      throw FileErrors.explain("read", file.get(), e);
    }
  }

  private static TargetException changedBySomebody(Path file, BomFile bom) {
    return TargetException.refused(
        "Somebody else set the tag in %s to %s.".formatted(file, bom.tag()));
  }

  private interface FileWrite {
    void run() throws IOException;
  }

  private static void write(WriteContext context, Path file, FileWrite write) {
    context.write(
        () -> {
          try {
            write.run();
            return file;
          } catch (IOException e) {
            throw FileErrors.explain("write", file, e);
          }
        });
  }
}
