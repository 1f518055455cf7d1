/**
 * Internal. Reloads a sample script in the background, so that the first real save is fast. Begin at {@link WarmUp}.
 */
@NullMarked
package dev.molt.internal.reload.warmup;

import org.jspecify.annotations.NullMarked;
