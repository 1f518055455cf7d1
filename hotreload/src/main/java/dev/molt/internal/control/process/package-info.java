/** Internal. How the program starts itself again. Begin at {@code SecondJvm}. */
@NullMarked
package dev.molt.internal.control.process;

import org.jspecify.annotations.NullMarked;
