/**
 * Internal. One isolated class loader for each file, or for each group that the JVM needs together. Begin at
 * {@link Generation}, which makes each {@link ScriptLoader}.
 */
@NullMarked
package dev.molt.internal.reload.load;

import org.jspecify.annotations.NullMarked;
