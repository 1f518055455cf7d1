/** Internal. Lets go of old loaders, and names those that stay. */
@NullMarked
package dev.molt.internal.retire;

import org.jspecify.annotations.NullMarked;
