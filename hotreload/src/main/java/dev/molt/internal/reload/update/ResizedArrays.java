package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.SizedArray;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.plan.Unit;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Resizes the arrays that set-up code made as {@code new int[MAX]}, when {@code MAX} is edited. Set-up code does not
 * run again after a reload, so a loop up to the new {@code MAX} could otherwise run past the end of the old array.
 */
final class ResizedArrays {
    private record Resize(
            ClassPair pair, SourceField field, List<Integer> oldSizes, List<Integer> sizes, List<Object> holders) {}

    private final List<Resize> resizes = new ArrayList<>();

    ResizedArrays(List<ClassPair> edited, boolean hasEditedConstant) {
        for (ClassPair pair : hasEditedConstant ? edited : List.<ClassPair>of()) {
            for (SourceField old : pair.oldFields().values()) {
                SourceField field = pair.successorOf(old.name());
                // Skip a field whose initializer can run alone. It is updated like any other edited initializer.
                if (field != null
                        && old.descriptor().startsWith("[")
                        && field.descriptor().equals(old.descriptor())
                        && field.isStatic() == old.isStatic()
                        && (field.initializer() == null || !field.isStatic() && !field.standsAlone())) {
                    List<SizedArray> olds = arraysOf(pair.oldUnit(), old);
                    List<SizedArray> news = arraysOf(pair.unit(), field);
                    if (olds.size() == 1
                            && news.size() == 1
                            && !olds.get(0).sizes().equals(news.get(0).sizes())) {
                        resizes.add(new Resize(
                                pair, field, olds.get(0).sizes(), news.get(0).sizes(), new ArrayList<>()));
                    }
                }
            }
        }
    }

    /** Returns the classes whose live instances must be passed to {@link #noteHolders}. */
    Stream<Class<?>> classes() {
        return resizes.stream().filter(resize -> !resize.field.isStatic()).map(resize -> resize.pair.old());
    }

    /**
     * Records the objects that have the arrays. The lists are passed to {@code carried}, so that a swap replaces the
     * old objects in them.
     */
    void noteHolders(List<Object> objects, Consumer<Object> carried) {
        for (Resize resize : resizes) {
            resize.holders.addAll(
                    resize.field.isStatic()
                            ? List.of(Statics.HOLDER)
                            : objects.stream()
                                    .filter(resize.pair.old()::isInstance)
                                    .toList());
            carried.accept(resize.holders);
        }
    }

    void apply(UpdateWriter changes) {
        for (Resize resize : resizes) {
            Field field = resize.pair.field(resize.field.name());
            for (Object holder : resize.holders) {
                Object live = resize.field.isStatic() || resize.pair.type().isInstance(holder)
                        ? OpenField.of(field).get(holder)
                        : null;
                if (live != null && !changes.isUpToDate(live) && Array.getLength(live) == resize.oldSizes.get(0)) {
                    Merge merge = new Merge(changes, made -> false, true);
                    merge.follow(field, holder, blank(field, resize.oldSizes), blank(field, resize.sizes), true);
                    merge.finish();
                }
            }
        }
    }

    private static List<SizedArray> arraysOf(Unit unit, SourceField field) {
        return SizedArray.allIn(requireNonNull(unit.file().classes().get(field.className()))).stream()
                .filter(array -> array.name().equals(field.name()))
                .toList();
    }

    private static Object blank(Field field, List<Integer> sizes) {
        Class<?> item = field.getType();
        for (int i = 0; i < sizes.size(); i++) {
            item = item.getComponentType();
        }
        return Array.newInstance(item, sizes.stream().mapToInt(size -> size).toArray());
    }
}
