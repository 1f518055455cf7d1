package dev.molt.internal.core.render;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;

/**
 * Where an actor lies on a picture, for picking and dragging.
 *
 * @param drawn the bounds of what it drew in its own space; empty if it drew nothing there
 * @param parentSpace from its parent's space, where its position is, to the picture
 */
public record DrawnBounds(int actor, Rectangle2D drawn, AffineTransform parentSpace, float x, float y) {}
