/**
 * Internal. Draws a world through SDL's renderer. Begin at {@code FrameRecorder}, with which the game thread fills a
 * {@code RecordedFrame}, and {@code FrameSubmitter}, with which the window's thread turns that into batches of
 * triangles. Only submitting loads LWJGL, and recording does not.
 */
@NullMarked
package dev.molt.internal.core.gpu;

import org.jspecify.annotations.NullMarked;
