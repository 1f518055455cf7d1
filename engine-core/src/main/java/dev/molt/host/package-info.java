/** For programs and tests that drive a world themselves. */
@NullMarked
package dev.molt.host;

import org.jspecify.annotations.NullMarked;
