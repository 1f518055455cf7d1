/** Internal. Decides what is recompiled, what is held back, and what reloads together. */
@NullMarked
package dev.molt.internal.reload.plan;

import org.jspecify.annotations.NullMarked;
