package trial;

import java.util.Set;
import java.util.TreeSet;

/** Each edited method says here which version of it ran, so that old code which still runs is noticed. */
public class Marks {
    /** The trial fills in the frame after which it makes its last edit. */
    private static final int LAST_BATCH = 0;
    private static final Set<String> SEEN = new TreeSet<>();

    public static boolean isLast(int frame) { return frame > LAST_BATCH; }

    public static void ran(String version) { SEEN.add(version); }

    public static String take() {
        String seen = String.join(",", SEEN);
        SEEN.clear();
        return seen;
    }
}
