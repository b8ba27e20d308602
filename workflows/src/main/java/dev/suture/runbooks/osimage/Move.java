package dev.suture.runbooks.osimage;

/** The image that a pool goes to, and the selector that finds this image and no other. */
record Move(CurrentPool from, Image image, Selector selector) {
  boolean changesImage() {
    return !from.image().equals(image.name());
  }
}
