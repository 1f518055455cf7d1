/**
 * Internal. Compiles sources in memory with Eclipse JDT, whose types stay in this package. Begin at
 * {@link ScriptCompiler}.
 */
@NullMarked
package dev.molt.internal.reload.compile;

import org.jspecify.annotations.NullMarked;
