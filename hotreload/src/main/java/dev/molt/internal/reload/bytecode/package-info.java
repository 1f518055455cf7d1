/**
 * Internal. Reads from class files what a reload must compare: fields, code, initializers and callback sites. Begin at
 * {@link InitializerFinder} for fields, and at {@link Site} for lambdas.
 */
@NullMarked
package dev.molt.internal.reload.bytecode;

import org.jspecify.annotations.NullMarked;
