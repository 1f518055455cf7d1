/**
 * Internal. What rewritten scripts call while they run. Begin at {@link ScriptRuntime}, and for lambdas at
 * {@link Forwarder}.
 */
@NullMarked
package dev.molt.internal.reload.runtime;

import org.jspecify.annotations.NullMarked;
