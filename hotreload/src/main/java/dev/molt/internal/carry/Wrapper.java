package dev.molt.internal.carry;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JDK collection around another, such as an unmodifiable view or {@code Arrays.asList}. It stays if that one does. */
final class Wrapper extends Derived {
    private final SerialForm form;

    Wrapper(Object wrapper, SerialForm form) {
        super(wrapper, form.parts().toArray());
        this.form = form;
    }

    @Override
    @Nullable
    Object rebuild(Carry carry) {
        // A Hashtable hands out its views already wrapped.
        boolean mayBeView =
                old instanceof Collection<?> && form.parts().stream().anyMatch(Map.class::isInstance);
        View.Source source = mayBeView ? carry.viewSources().get(old) : null;
        if (source != null) {
            return source.resolve(carry);
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (Object part : parts) {
            values.add(carry.resolve(
                    original(part) instanceof EnumSet<?> copy
                            ? trueBacking(copy, carry).orElse((Node) part)
                            : part));
        }
        return form.rebuild(values, carry.succession::successor);
    }

    /** Serialization shows only a copy of an enum set. The real one is that whose emptying or filling shows through. */
    private Optional<Node> trueBacking(EnumSet<?> copy, Carry carry) {
        return carry.nodes().stream()
                .filter(node -> node.old != copy
                        && node.old instanceof EnumSet<?> candidate
                        && candidate.equals(copy)
                        && showsThrough(candidate))
                .findFirst();
    }

    private <E extends Enum<E>> boolean showsThrough(EnumSet<E> candidate) {
        EnumSet<E> before = candidate.clone();
        if (!candidate.removeAll(before)) {
            candidate.addAll(EnumSet.complementOf(before));
        }
        boolean shows = old instanceof Collection<?> wrapper && wrapper.size() != before.size();
        candidate.clear();
        candidate.addAll(before);
        return shows;
    }
}
