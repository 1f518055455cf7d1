package trial;

import com.carrotsearch.hppc.*;

public class Work {
    enum Kind { ORC, ELF, IMP }
    public record Cell(int x, Kind kind) {}
    public static class Held {
        int age;
        int grow() { Marks.ran("held"); return ++age; }
    }

    final IntObjectHashMap<Held> byId = new IntObjectHashMap<>();
    final ObjectIntHashMap<Cell> visits = new ObjectIntHashMap<>();
    final ObjectIntIdentityHashMap<Held> births = new ObjectIntIdentityHashMap<>();
    final ObjectHashSet<Held> marked = new ObjectHashSet<>();
    final ObjectArrayDeque<Held> queue = new ObjectArrayDeque<>();

    public String step(int frame) {
        Marks.ran("driver");
        Held born = new Held();
        byId.put(frame, born);
        births.put(born, frame);
        queue.addLast(born);
        Held some = byId.get(1 + frame * 7 % 13 % frame);
        if (!marked.add(some)) marked.remove(some);
        return some.grow() + " " + births.get(some) + " " + marked.size() + " " + visits.addTo(new Cell(frame % 4, Kind.values()[frame % 3]), 1)
                + " " + (frame % 2 == 0 ? queue.removeFirst().grow() : 0);
    }
}
