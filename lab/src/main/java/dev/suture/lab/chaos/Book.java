package dev.suture.lab.chaos;

import dev.suture.json.Labelled;
import java.util.List;

/** A runbook, and the writes that it is known to send. */
enum Book implements Labelled {
  KAPP_CONTROLLER_CONFLICT,
  HARBOR_TLS_LABEL,
  OS_IMAGE_UPGRADE,
  CAPV_DATACENTER,
  CAPV_BOM,
  PINNIPED_JOB,
  TKGI_AWS_HOSTNAME;

  /** The writes of a run that ends fixed, in order. */
  List<Write> writes() {
    return switch (this) {
      case KAPP_CONTROLLER_CONFLICT, HARBOR_TLS_LABEL ->
          List.of(Write.CREATE_SECRET, Write.ATTACH_OVERLAY);
      case OS_IMAGE_UPGRADE -> List.of(Write.PATCH_CLUSTER);
      case CAPV_DATACENTER -> List.of(Write.SET_IMAGE);
      case CAPV_BOM -> List.of(Write.EDIT_BOM);
      case PINNIPED_JOB -> List.of(Write.PAUSE_PACKAGE, Write.DELETE_JOB, Write.RESUME_PACKAGE);
      case TKGI_AWS_HOSTNAME ->
          List.of(Write.UPLOAD_RELEASE, Write.SAVE_CONFIG, Write.UPGRADE_CLUSTER);
    };
  }

  /** The writes of a rollback, in order. */
  List<Write> undos() {
    return switch (this) {
      case KAPP_CONTROLLER_CONFLICT, HARBOR_TLS_LABEL ->
          List.of(Write.DETACH_OVERLAY, Write.DELETE_SECRET);
      case CAPV_DATACENTER -> List.of(Write.RESTORE_IMAGE);
      case PINNIPED_JOB -> List.of(Write.RESUME_PACKAGE);
      case TKGI_AWS_HOSTNAME -> List.of(Write.DELETE_CONFIG);
      case CAPV_BOM -> List.of(Write.RESTORE_BOM);
      case OS_IMAGE_UPGRADE -> List.of();
    };
  }

  /** The writes that a rollback takes back. A release stays on its Director by design. */
  List<Write> reversibleWrites() {
    if (undos().isEmpty()) {
      return List.of();
    }
    return writes().stream()
        .takeWhile(write -> !write.isPointOfNoReturn())
        .filter(write -> write != Write.UPLOAD_RELEASE)
        .toList();
  }

  boolean isPastReturnAfter(Write write) {
    return writes().subList(0, writes().indexOf(write) + 1).stream()
        .anyMatch(Write::isPointOfNoReturn);
  }

  boolean isOnePerCluster() {
    return this == HARBOR_TLS_LABEL || this == CAPV_DATACENTER || this == PINNIPED_JOB;
  }
}
