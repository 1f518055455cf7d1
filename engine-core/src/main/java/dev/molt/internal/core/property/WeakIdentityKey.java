package dev.molt.internal.core.property;

import dev.molt.internal.core.rewind.Rewound;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A map key that compares its object by identity, and does not keep it alive. A {@code WeakHashMap} would call a
 * script's own {@code equals} and {@code hashCode}. Once the object is collected, the key equals only itself.
 */
@Rewound
public final class WeakIdentityKey extends WeakReference<Object> {
    private final int hash;

    public WeakIdentityKey(Object object) {
        this(object, null);
    }

    WeakIdentityKey(Object object, @Nullable ReferenceQueue<Object> queue) {
        super(object, queue);
        hash = System.identityHashCode(object);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || other instanceof WeakIdentityKey key && !refersTo(null) && key.refersTo(get());
    }
}
