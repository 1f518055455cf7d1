package dev.molt.internal.reload.rename;

import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Records what each save has renamed, under the revision number of the code that the save produced. A name from one
 * revision can then be translated to any other, even if its {@code @FormerName} is gone, or something else has taken
 * the old name. Use it only on the game thread.
 */
public final class RenameLog {
    private final NavigableMap<Integer, List<Rename>> byRevision = new TreeMap<>();

    /**
     * Records the renames that the files at {@code paths} have undergone from {@code before} to {@code after}, under
     * that version number.
     */
    public void noteSave(int revision, Program before, Program after, Collection<String> paths) {
        List<Rename> renames = new ArrayList<>();
        List<Rename> marks = new ArrayList<>();
        for (String path : paths) {
            Unit unit = after.unit(path);
            if (unit != null && unit != before.unit(path)) {
                // Ignore a @FormerName from an earlier save if another class or field now has that name.
                FormerNameMarks.renamesIn(unit.file()).stream()
                        .filter(mark -> !mark.from().existsIn(after)
                                || !FormerNameMarks.in(before.unit(path)).contains(mark.toString()))
                        .forEach(marks::add);
            }
        }
        marks.stream()
                .filter(mark -> mark.to().isClass() && mark.from().existsIn(before))
                .forEach(renames::add);
        List<Rename> classesBack = reversed(renames);
        marks.stream()
                .filter(mark -> !mark.to().isClass()
                        && inClass(mark.from(), classesBack, revision).existsIn(before))
                .forEach(renames::add);
        if (!renames.isEmpty()) {
            byRevision.put(revision, renames);
        }
    }

    /** Drops the renames of the versions after that one. */
    public void forgetAfter(int revision) {
        byRevision.tailMap(revision, false).clear();
    }

    /**
     * Translates a name from version {@code from} to version {@code to}. If a rename in between has given that name to
     * something else, the result contains an {@code @}, so that it matches no class or field.
     */
    public Name translate(Name name, int from, int to) {
        Name result = name;
        if (from < to) {
            for (Map.Entry<Integer, List<Rename>> save :
                    byRevision.subMap(from, false, to, true).entrySet()) {
                result = asField(inClass(result, save.getValue(), save.getKey()), save.getValue(), save.getKey());
            }
        } else {
            for (Map.Entry<Integer, List<Rename>> save :
                    byRevision.subMap(to, false, from, true).descendingMap().entrySet()) {
                List<Rename> back = reversed(save.getValue());
                result = inClass(asField(result, back, save.getKey()), back, save.getKey());
            }
        }
        return result;
    }

    /**
     * Applies the class renames to the name's class. A nested class follows its outer class: if {@code Door} became
     * {@code Gate}, then {@code Door$Lock} becomes {@code Gate$Lock}.
     */
    private static Name inClass(Name name, List<Rename> renames, int revision) {
        String type = renames.stream()
                .filter(rename -> rename.from().isClass()
                        && (name.type() + "$").startsWith(rename.from().type() + "$"))
                .max(Comparator.comparingInt(rename -> rename.from().type().length()))
                .map(rename -> rename.to().type()
                        + name.type().substring(rename.from().type().length()))
                .orElseGet(() -> name.type() + markIfTaken(Name.ofClass(name.type()), renames, revision));
        return new Name(type, name.field());
    }

    private static Name asField(Name name, List<Rename> renames, int revision) {
        return name.isClass()
                ? name
                : renames.stream()
                        .filter(rename -> rename.from().equals(name))
                        .map(Rename::to)
                        .findFirst()
                        .orElseGet(() -> new Name(name.type(), name.field() + markIfTaken(name, renames, revision)));
    }

    private static String markIfTaken(Name name, List<Rename> renames, int revision) {
        return renames.stream().anyMatch(rename -> rename.to().equals(name)) ? "@" + revision : "";
    }

    private static List<Rename> reversed(List<Rename> renames) {
        return renames.stream()
                .map(rename -> new Rename(rename.to(), rename.from()))
                .toList();
    }
}
