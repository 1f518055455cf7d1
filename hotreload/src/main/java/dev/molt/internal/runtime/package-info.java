/** Internal. What rewritten scripts call while they run. */
@NullMarked
package dev.molt.internal.runtime;

import org.jspecify.annotations.NullMarked;
