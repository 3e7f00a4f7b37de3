mordant_program(matter SOURCES bars.cpp bridge.cpp jobs.hpp main.cpp props.cpp tree.cpp LIBRARIES studio CLI11::CLI11)
set_target_properties(matter PROPERTIES UNITY_BUILD ON)
