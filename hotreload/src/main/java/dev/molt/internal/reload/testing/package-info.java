/** Internal. Lets coroutines wait in tests that Maven or an IDE has compiled. Begin at {@code TestCoroutines}. */
@NullMarked
package dev.molt.internal.reload.testing;

import org.jspecify.annotations.NullMarked;
