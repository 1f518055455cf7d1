/** Internal. Reads from bytecode what a reload must compare: initializers and callback sites. */
@NullMarked
package dev.molt.internal.shape;

import org.jspecify.annotations.NullMarked;
