package dev.suture.lab.chaos;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.capv.BootstrapHost;
import dev.suture.lab.proxy.FaultProxy;
import dev.suture.lab.proxy.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A lane with a folder for a target. Its journal is the file system's notice of each rename. */
final class HostLane implements Lane {
  private static final String NOTE = "# a colleague was here\n";

  private final String target;
  private final BootstrapHost host;
  private final WatchService watcher;
  private final WatchKey replacements;
  private final List<String> journal = new ArrayList<>();

  HostLane(String target, Path folder) {
    this.target = target;
    host = BootstrapHost.plant(folder.resolve(target));
    try {
      watcher = folder.getFileSystem().newWatchService();
      replacements = bomFolder().register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Book book() {
    return Book.CAPV_BOM;
  }

  @Override
  public String target() {
    return target;
  }

  @Override
  public void addTo(ObjectNode config) {
    host.addTo(config, target);
  }

  @Override
  public Subject plant(boolean rollsBack) {
    host.write(BootstrapHost.BOM);
    replacements.pollEvents();
    journal.clear();
    return new Planted();
  }

  @Override
  public List<String> journal() {
    for (WatchEvent<?> event : replacements.pollEvents()) {
      if (host.bom().getFileName().equals(event.context())) {
        journal.addAll(Collections.nCopies(event.count(), Write.EDIT_BOM.label()));
      }
    }
    return List.copyOf(journal);
  }

  @Override
  public List<FaultProxy> proxies() {
    return List.of();
  }

  @Override
  public List<String> secrets() {
    return List.of();
  }

  @Override
  public void close() {
    try {
      watcher.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path bomFolder() {
    return requireNonNull(host.bom().getParent());
  }

  private final class Planted implements Subject {
    @Override
    public Map<String, String> state() {
      Map<String, String> state = new TreeMap<>(Map.of("bom", content().replace(NOTE, "")));
      if (content().contains(NOTE)) {
        state.put("note", NOTE);
      }
      try (Stream<Path> files = Files.list(bomFolder())) {
        files.forEach(file -> state.put("file " + file.getFileName(), "present"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return state;
    }

    @Override
    public boolean isFixed() {
      String fixed = BootstrapHost.BOM.replaceFirst("v0\\.7\\.11_vmware", "v0.7.10_vmware");
      return content().replace(NOTE, "").equals(fixed);
    }

    @Override
    public void interfere(Write write, Request held) {
      host.write(content() + NOTE);
    }

    private String content() {
      try {
        return Files.readString(host.bom());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
