package tinyjedis.tour;

import tinyjedis.lab.narration.Demo;
import tinyjedis.lab.race.Race;

public final class Tour {
    private Tour() {}

    public static void main(String[] args) {
        LockedCounter.giveTheCommonPoolTwoThreads();
        Demo.runOnThrowaway("Bonus: from lesson to library", redis -> {
            Demo.mentionTheChineseLesson();
            Race.storeValues(redis);
            PoolScenes.play(redis);
            Starvation.play(redis);
            MultiplexerScenes.play(redis);
            SplitError.play(redis);
        });
    }
}
