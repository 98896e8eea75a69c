from lessons.publish.command import main

main()
