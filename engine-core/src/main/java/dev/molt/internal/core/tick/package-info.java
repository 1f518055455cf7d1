/** Internal. What the ticker runs: timers, and the parts of lerpers. A reload mends these as it does a library's objects. */
@NullMarked
package dev.molt.internal.core.tick;

import org.jspecify.annotations.NullMarked;
