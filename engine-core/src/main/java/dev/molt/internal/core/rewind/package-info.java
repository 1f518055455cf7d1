/** Internal. The annotations that say which engine state goes back in time. Begin at {@code Rewound}. */
@NullMarked
package dev.molt.internal.core.rewind;

import org.jspecify.annotations.NullMarked;
