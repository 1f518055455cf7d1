/** Internal. The private parts of the JDK that a repeatable play must set. Begin at {@code TrustedLookup}. */
@NullMarked
package dev.molt.internal.core.jdk;

import org.jspecify.annotations.NullMarked;
