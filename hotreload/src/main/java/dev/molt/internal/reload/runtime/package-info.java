/** Internal. What rewritten scripts call while they run. */
@NullMarked
package dev.molt.internal.reload.runtime;

import org.jspecify.annotations.NullMarked;
