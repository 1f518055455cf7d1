/**
 * Internal. Reads from class files what a reload must compare: shapes, code, initializers and callback sites. Begin at
 * {@link ClassShape} for what rules out a patch, at {@link Initializers} for fields, and at {@link Site} for lambdas.
 */
@NullMarked
package dev.molt.internal.reload.bytecode;

import org.jspecify.annotations.NullMarked;
