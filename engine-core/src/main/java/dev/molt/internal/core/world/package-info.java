/** Internal. The world, which joins the packages below it. One thread owns it. Begin at {@code FrameRunner}. */
@NullMarked
package dev.molt.internal.core.world;

import org.jspecify.annotations.NullMarked;
