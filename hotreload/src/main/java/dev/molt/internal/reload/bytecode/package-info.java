/** Internal. Reads from class files what a reload must compare: shapes, code, initializers and callback sites. */
@NullMarked
package dev.molt.internal.reload.bytecode;

import org.jspecify.annotations.NullMarked;
